from service.features.moderation.api import moderator
from service.features.moderation.api import routes as moderation
from service.features.status.queries import StatusQueries, StatusView
from service.http.routes import Routes
from service.http.viewer import Viewer
from service.storage.health import Health

routes = Routes(moderation.tag, moderation.description, moderation.needs, moderation.prefix)


@routes.get("/status", access=moderator)
def show_status(queries: StatusQueries, health: Health, viewer: Viewer) -> StatusView:
    """Show how the service is doing, as `velodrome status` does."""
    return queries.status(health, viewer.language)
