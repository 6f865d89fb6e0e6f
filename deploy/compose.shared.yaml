# Adds tokens and TLS to compose.yaml, and serves every interface on port 443, with the pages on 8443:
#   docker compose -f deploy/compose.yaml -f deploy/compose.shared.yaml up --build
# deploy/secrets/ must hold tokens, tls.crt and tls.key, readable by user 10001.
services:
  snakepit:
    ports:
      - 443:50051
      - 8443:8080
    environment:
      SNAKEPIT_TOKENS: /secrets/tokens
      # NAME,... of the tokens that may hold contests, from your shell or deploy/.env.
      SNAKEPIT_ORGANIZERS: ${SNAKEPIT_ORGANIZERS:-}
      SNAKEPIT_TLS_CERT: /secrets/tls.crt
      SNAKEPIT_TLS_KEY: /secrets/tls.key
    volumes:
      # The folder, since an editor replaces a file and a mount would keep the old one.
      - ./secrets:/secrets:ro
