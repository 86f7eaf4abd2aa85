"""Runs Home Assistant with no discovery and no calls beyond loopback. It takes the arguments of `hass`."""

import os
import pathlib
import random
import sys
import threading
import types


def refuse_other_hosts(event, args):
    if event == "socket.getaddrinfo":
        host = args[0]
    elif event in ("socket.bind", "socket.connect", "socket.sendto") and isinstance(args[1], tuple):
        host = args[1][0]
    else:
        return
    if host not in ("127.0.0.1", "::1", "localhost"):
        raise OSError(f"{host} is not loopback")


def exit_with_parent():
    # Input ends when the suite does, however it ends.
    while os.read(0, 1):
        pass
    os._exit(1)


sys.addaudithook(refuse_other_hosts)
threading.Thread(target=exit_with_parent, daemon=True).start()

from aiohttp import ThreadedResolver
from homeassistant import __main__, bootstrap
from homeassistant.components.demo import device_tracker
from homeassistant.helpers import aiohttp_client, entity_platform


class Resolver(ThreadedResolver):
    """Home Assistant's own resolver starts multicast DNS."""

    async def real_close(self):
        await self.close()


aiohttp_client._async_make_resolver = lambda hass: Resolver()
# Its web pages are most of its size, and no test opens them.
sys.modules["hass_frontend"] = types.ModuleType("hass_frontend")
sys.modules["hass_frontend"].where = lambda: pathlib.Path(__file__).parent
# These always load, and no setting turns them off. They call out, or have no use without hardware.
bootstrap.DEFAULT_INTEGRATIONS -= {"analytics", "brands", "hardware", "marketplace"}
bootstrap.DEFAULT_INTEGRATIONS_RECOVERY_MODE -= {"cloud"}
# On a busy machine, it would give up on a platform and run without its entities.
entity_platform.SLOW_SETUP_MAX_WAIT = 600
# The demo draws its phones' batteries afresh at each start, and a low one would be a change.
device_tracker.random = random.Random(1)

sys.exit(__main__.main())
