from service.features.backup.commands import Restorer
from service.features.backup.packages import Packages
from service.features.backup.rebuilder import Rebuilder
from service.features.backup.store import Dump
from service.velodrome import Velodrome


def wire(app: Velodrome) -> None:
    app.add(Dump, Rebuilder, Restorer, Packages)
