"""What lies behind the controller's door, for tests that set a scene there or look at what no viewer is shown."""


def coordinator_of(match):
    return match._coordinator


def library_of(controller):
    return controller._library


def sensors_of(controller):
    return controller._sensors


def resume_copy(controller, store, name="m"):
    """Open a copy of a match that was played in memory."""
    library_of(controller).saves.open(name).write(0, store.read(0, store.count()), store.summary())
    return controller.resume(name)
