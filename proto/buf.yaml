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
