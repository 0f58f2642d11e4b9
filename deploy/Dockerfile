# From the repository's root: docker build -f deploy/Dockerfile -t pressbox:0.1.0 .
FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY pyproject.toml README.md LICENSE ./
COPY processors processors
COPY stream stream
COPY model_export model_export
RUN python -m venv /opt/pressbox && /opt/pressbox/bin/pip install --no-cache-dir .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home pressbox && install -d -o pressbox /data /data/articles
COPY --from=build /opt/pressbox /opt/pressbox
ENV PATH=/opt/pressbox/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
EXPOSE 8000 9464
ENTRYPOINT ["pressbox"]
CMD ["run"]
