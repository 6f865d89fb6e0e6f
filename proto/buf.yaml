version: v2
lint:
  use:
    - STANDARD
    - COMMENTS
  # Its names are fixed by gRPC.
  ignore:
    - grpc
breaking:
  use:
    - FILE
  # The pages' own messages are no part of the API.
  ignore:
    - snakepit/pages
