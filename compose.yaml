# DOMAIN=games.example.org docker compose up -d
services:
  velodrome:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    env_file:
      - path: velodrome.env  # any other settings
        required: false
    environment:
      VELODROME_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN to the site's name}
      # Only Caddy can reach it, from whichever private network Compose makes.
      VELODROME_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data
      - backups:/backups

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAM: velodrome:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  backups:
  certificates:
