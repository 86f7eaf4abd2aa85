# SearXNG's defaults, but for what a program on the same network needs. The secret comes from SEARXNG_SECRET.
use_default_settings: true

server:
  # The limiter takes programs for bots, and this instance has no published port.
  limiter: false

search:
  # Without json, every search is refused with 403.
  formats: [html, json]
