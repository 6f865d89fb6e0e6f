"""Every RPC of the API by name, so that a check of all calls cannot miss a new one."""

from snakepit.v1 import (
    analysis_pb2,
    backup_pb2,
    battles_pb2,
    bots_pb2,
    contests_pb2,
    evaluation_pb2,
    improvement_pb2,
    sessions_pb2,
    training_pb2,
)

METHODS = {
    method.name: method
    for module in (
        analysis_pb2,
        backup_pb2,
        battles_pb2,
        bots_pb2,
        contests_pb2,
        evaluation_pb2,
        improvement_pb2,
        sessions_pb2,
        training_pb2,
    )
    for service in module.DESCRIPTOR.services_by_name.values()
    for method in service.methods
}
