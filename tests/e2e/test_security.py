"""Kafka with SASL over TLS, and Redis with a password over TLS, on real servers."""

import pytest

from stream.kafka.topics import Topics
from stream.ports import Unavailable
from stream.store.state import Store
from tests.builders import generated
from tests.deployment import Deployment
from tests.servers import Certificate, OwnKafka, OwnRedis

PASSWORD = "hush-hush-not-for-logs"


@pytest.fixture(scope="module")
def secured(services, tmp_path_factory):
    folder = tmp_path_factory.mktemp("secured")
    certificate = Certificate(folder)
    with (
        OwnKafka(folder / "kafka", certificate, PASSWORD) as kafka,
        OwnRedis(folder / "redis", certificate, PASSWORD) as redis,
    ):
        settings = {
            "kafka": kafka.address,
            "kafka_tls": True,
            "kafka_ca_file": certificate.public,
            "kafka_username": "desk",
            "kafka_password": PASSWORD,
            "redis": redis.url,
            "redis_password": PASSWORD,
            "redis_ca_file": certificate.public,
            "log_level": "debug",
        }
        with Deployment(folder, **settings) as deployment:
            yield deployment


@pytest.mark.parametrize(("mechanism", "seed"), [("PLAIN", 1), ("SCRAM-SHA-512", 2)])
def test_a_match_goes_through_and_no_secret_is_logged(secured, mechanism, seed):
    secured.configure(kafka_sasl_mechanism=mechanism)
    worker = secured.start_worker()
    secured.send(generated(seed)[0])
    article = secured.wait_for(f"g{seed}", "final")
    secured.drained()
    assert secured.published()[-1] == article
    assert worker.end(15) == 0
    assert PASSWORD not in worker.log


def test_wrong_passwords_are_named_and_not_shown(secured):
    doctor = secured.run("doctor", kafka_password=f"{PASSWORD}!", redis_password=f"{PASSWORD}!")
    assert doctor.returncode == 1
    assert "PRESSBOX_REDIS_PASSWORD" in doctor.log
    assert "the login" in doctor.log
    assert PASSWORD not in doctor.log


def test_a_certificate_that_is_not_trusted_is_refused(secured):
    untrusting = secured.settings.model_copy(update={"kafka_ca_file": None, "redis_ca_file": None})
    with pytest.raises(Unavailable, match="certificate verify failed"):
        Store(untrusting).meta()
    with pytest.raises(Unavailable, match="kafka_ca_file"):
        Topics(untrusting)
