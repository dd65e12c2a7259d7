"""Checking the JSON objects of a game folder against their models."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from gos_engine.rules.errors import GosError
from gos_engine.storage.files import json_bytes


class Stored(BaseModel):
    model_config = ConfigDict(extra="allow", alias_generator=to_camel)


_Model = TypeVar("_Model", bound=Stored)


def excerpt(value: object) -> str:
    return json_bytes(value).decode()[:60]


def missing_field(name: str) -> GosError:
    return GosError("missing_field", '"{field}" is missing.', field=name)


def validated(model: type[_Model], value: object) -> _Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        if not first["loc"]:
            raise GosError(
                "not_an_object", "Expected a JSON object, not {value}.", value=excerpt(value)
            ) from None
        name = str(first["loc"][0])
        if first["type"] == "missing":
            raise missing_field(name) from None
        raise GosError(
            "bad_field", '"{field}" cannot be {value}.', field=name, value=excerpt(first["input"])
        ) from None
