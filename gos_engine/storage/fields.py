"""Checking the JSON objects of a game folder against their models."""

import unicodedata
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from gos_engine.rules.errors import GosError
from gos_engine.storage.files import json_bytes


def _as_keyword(value: object) -> object:
    if not isinstance(value, str):
        return value
    word = unicodedata.normalize("NFKC", value).strip().lower()
    return {"1": 1, "black": 1, "-1": -1, "white": -1}.get(word, word)


# People who edit a file type "Pass" for "pass", and "1" or "black" for 1.
LOOSELY = BeforeValidator(_as_keyword)
Side = Annotated[Literal[1, -1], LOOSELY]
Text = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]


class Stored(BaseModel):
    model_config = ConfigDict(extra="allow", alias_generator=to_camel)


_Model = TypeVar("_Model", bound=Stored)


def excerpt(value: object) -> str:
    return json_bytes(value).decode()[:60]


def missing_field(name: str) -> GosError:
    return GosError("missing_field", '"{field}" is missing.', field=name)


def _key_path(value: object, location: tuple[int | str, ...]) -> str:
    """Such as rules.scoring. pydantic's location goes on into lists and the members of unions."""
    keys = []
    for key in location:
        if not isinstance(value, dict) or key not in value:
            break
        keys.append(str(key)[:60])
        value = value[key]
    return ".".join(keys) or str(location[0])


def validated(model: type[_Model], value: object) -> _Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        if not first["loc"]:
            raise GosError(
                "not_an_object", "Expected a JSON object, not {value}.", value=excerpt(value)
            ) from None
        name = _key_path(value, first["loc"])
        if first["type"] == "missing" and len(first["loc"]) == 1:
            raise missing_field(name) from None
        raise GosError(
            "bad_field", '"{field}" cannot be {value}.', field=name, value=excerpt(first["input"])
        ) from None
