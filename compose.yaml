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
      VELODROME_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fd00::/8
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

networks:
  # Without IPv6 here, all visitors who use it would seem to have one address, and one rate limit.
  default:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd5e:10d2:3e0::/64

volumes:
  data:
  backups:
  certificates:
