"""These marshmallow pieces check input from outside."""

from collections.abc import Iterable, Sized
from typing import Any, TypeVar

from marshmallow import Schema, ValidationError, fields, validate

from domain.messages import Message, Refusal, invalid, msg, not_one_of

T = TypeVar("T")
Measured = TypeVar("Measured", bound=Sized)

# marshmallow has no translations, so its fixed sentences are replaced by ours.
_REWORDED = {
    "Missing data for required field.": msg("This is needed."),
    "Field may not be null.": msg("This is needed."),
    "Not a valid integer.": msg("Give a whole number."),
    "Not a valid number.": msg("Give a number."),
    "Number too large.": msg("This number is too large."),
    "Not a valid date.": msg("Give a date, such as 2030-01-31."),
}


class Between(validate.Range):
    def __call__(self, value: T) -> T:
        if self.min is not None and value < self.min:
            raise mistake(msg("Give {least} or more.", least=self.min))
        if self.max is not None and value > self.max:
            raise mistake(msg("Give {most} or less.", most=self.max))
        return value


class Length(validate.Length):
    def __call__(self, value: Measured) -> Measured:
        is_text = isinstance(value, str)
        if self.min is not None and len(value) < self.min:
            if self.min == 1:
                raise mistake(msg("This is needed."))
            short = msg("At least {least} characters.", least=self.min)
            raise mistake(short if is_text else msg("Choose at least {least}.", least=self.min))
        if self.max is not None and len(value) > self.max:
            long = msg("At most {most} characters.", most=self.max)
            raise mistake(long if is_text else msg("Choose at most {most}.", most=self.max))
        return value


class OneOf(validate.OneOf):
    def __call__(self, value: T) -> T:
        if value not in self.choices:
            raise ValidationError([self])  # `_first_fault` words it, since that knows the field.
        return value


def mistake(reason: Message, field: str = "_schema") -> ValidationError:
    """Return an error for a validator to raise, which each reader gets in their language."""
    return ValidationError([reason], field)


def whole(least: int | None = None, most: int | None = None, **options: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=Between(least, most), **options)


def text(longest: int = 64, shortest: int = 1, **options: Any) -> fields.String:
    return fields.String(validate=Length(shortest, longest), **options)


def one_of(choices: Iterable[str], **options: Any) -> fields.String:
    return fields.String(validate=OneOf(list(choices)), **options)


def many(item: fields.Field[Any], most: int, least: int = 0, **options: Any) -> fields.List[Any]:
    return Many(item, validate=Length(least, most), **options)


class Many(fields.List[Any]):
    """This list is measured before its items are read, so a huge one is refused at once."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> list[Any]:
        if isinstance(value, list):
            for check in self.validators:
                check(value)
        return super()._deserialize(value, attr, data, **kwargs)


class Flag(fields.Boolean):
    """This field takes only true or false, where marshmallow's own also takes 1 and "yes"."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class Number(fields.Float):
    """This field takes only a number, where marshmallow's own also takes text."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> float:
        if isinstance(value, str):
            raise self.make_error("invalid")
        return super()._deserialize(value, attr, data, **kwargs)


def load(schema: Schema, data: object, field: str) -> Any:
    try:
        return schema.load(data)  # type: ignore[arg-type]
    except ValidationError as error:
        raise _first_fault(error.messages, field) from None


def _first_fault(messages: Any, field: str = "") -> Refusal:
    """Turn marshmallow's tree of messages into a refusal that names one field."""
    while isinstance(messages, dict | list):
        if isinstance(messages, dict):
            key, messages = next(iter(messages.items()))
            if key != "_schema":
                field = f"{field}.{str(key)[:64]}".lstrip(".")
        else:
            messages = messages[0]
    if isinstance(messages, OneOf):
        return not_one_of(field, messages.choices)
    reason = _REWORDED.get(messages, messages) if isinstance(messages, str) else messages
    return invalid(field or "body", reason)
