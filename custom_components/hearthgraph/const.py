"""Names that the integration's files share."""

import logging

DOMAIN = "hearthgraph"
NAME = "Hearthgraph"
LOGGER = logging.getLogger(__package__)
