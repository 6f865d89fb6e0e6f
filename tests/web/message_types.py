"""Turns `buf build`'s JSON on standard input into TypeScript's types for the pages' messages."""

import json
import sys
from typing import Any

# In Protobuf's JSON, a 64-bit number is a string.
STRINGS = {"TYPE_STRING", "TYPE_BYTES", "TYPE_INT64", "TYPE_UINT64"}


def name_of(full_name: str) -> str:
    *package, name = full_name.split(".")
    return f"{'pages' if 'pages' in package else 'v1'}.{name}"


def type_of(field: dict[str, Any]) -> str:
    if field["type"] in ("TYPE_MESSAGE", "TYPE_ENUM"):
        item = name_of(field["typeName"]) if "snakepit" in field["typeName"] else "unknown"
    elif field["type"] == "TYPE_BOOL":
        item = "boolean"
    else:
        item = "string" if field["type"] in STRINGS else "number"
    return item + "[]" * (field["label"] == "LABEL_REPEATED")


def declare(file: dict[str, Any]) -> None:
    print(f"declare namespace {name_of(file['package'] + '.').rstrip('.')} {{")
    for enum in file.get("enumType", []):
        values = " | ".join(json.dumps(value["name"]) for value in enum["value"])
        print(f"  type {enum['name']} = {values};")
    for message in file.get("messageType", []):
        # Each is optional, since the JSON leaves out a zero.
        fields = (f"{each['jsonName']}?: {type_of(each)};" for each in message.get("field", []))
        print(f"  interface {message['name']} {{ {' '.join(fields)} }}")
    print("}")
    for service in file.get("service", []):
        for method in service["method"]:
            request, response = name_of(method["inputType"]), name_of(method["outputType"])
            pair = f"{{ request: {request}; response: {response} }}"
            print(f"interface Calls {{ {method['name']}: {pair} }}")


if __name__ == "__main__":
    for each in json.load(sys.stdin)["file"]:
        if each["package"].startswith("snakepit"):
            declare(each)
