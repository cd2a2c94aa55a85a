"""All that is kept about a player: downloading it, erasing it, and bans."""
