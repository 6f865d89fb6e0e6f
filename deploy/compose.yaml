# A server for this machine alone:
#   docker compose -f deploy/compose.yaml up --build
# compose.shared.yaml opens it to others.
name: snakepit
services:
  snakepit:
    build: ..
    image: snakepit
    restart: unless-stopped
    ports:
      - 127.0.0.1:50051:50051
      - 127.0.0.1:8080:8080
      - 127.0.0.1:9464:9464
    environment:
      # Only this machine reaches the ports above.
      SNAKEPIT_ORGANIZERS: anyone
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # The server sets half of this aside for sessions and calls.
    mem_limit: 4g
    # Longer than --drain-seconds.
    stop_grace_period: 30s
volumes:
  data:
