FROM python:3.11-slim AS build
RUN pip install --no-cache-dir "uv>=0.8"
WORKDIR /src
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/app uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim
COPY --from=build /app /app
RUN useradd --system clue && install --directory --owner clue --mode 700 /data
USER clue
ENV PATH=/app/bin:$PATH CLUE_DATA_DIR=/data HOST=0.0.0.0 PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
CMD ["clue", "serve"]
