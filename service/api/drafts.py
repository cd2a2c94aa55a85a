"""Routes for a private draft of my next turn."""

from marshmallow import Schema, fields

from domain.events import Json
from domain.messages import not_found
from domain.schemas import many
from service.api.game_shapes import by_game
from service.api.routes import Routes
from service.http.context import player, velodrome
from service.showing.games import shown_draft

routes = Routes("drafts", "A private draft of my next turn. It is never played for me")


class NewDraftSchema(Schema):
    commands = many(by_game("Command"), 20, 1, required=True)


class DraftSchema(NewDraftSchema):
    legal = fields.Boolean(required=True, metadata={"description": "On the board as it is now."})
    code = fields.String(required=True, allow_none=True, metadata={"description": "The refusal's."})
    text = fields.String(required=True, metadata={"description": "What it does, or why it can't."})


@routes.on("PUT /games/<game>/draft", DraftSchema, body=NewDraftSchema)
def save_draft(body: Json, game: str) -> Json:
    """Save a draft, in place of any other. It may be one that only a coming move makes legal."""
    velodrome().drafts.save(game, player().id, body["commands"])
    return show_draft(game)  # type: ignore[no-any-return]


@routes.on("GET /games/<game>/draft", DraftSchema)
def show_draft(game: str) -> Json:
    """My draft, checked against the board. It is gone once I have played that turn."""
    if draft := shown_draft(game, player().id):
        return draft
    raise not_found()


@routes.on("DELETE /games/<game>/draft", None, status=204)
def discard_draft(game: str) -> None:
    """Throw my draft away."""
    velodrome().drafts.discard(game, player().id)
