# Settings go in a file named .env beside this one. See docs/operating.md.
services:
  web:
    build: .
    restart: unless-stopped
    # Longer than the 10 s that the server gives requests to finish, or Docker would kill it first.
    stop_grace_period: 30s
    env_file: .env
    environment:
      DATABASE_URL: postgres://wordcode:${POSTGRES_PASSWORD:?set it in .env}@db/wordcode
      SECRET_KEY: ${SECRET_KEY:?set it in .env}
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      db:
        condition: service_healthy

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: wordcode
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=wordcode]
      interval: 5s
      retries: 12

volumes:
  database:
