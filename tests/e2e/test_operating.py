"""What an operator is told, and how the worker ends."""

import signal
from pathlib import Path

import httpx
from kafka import KafkaAdminClient

from stream.kafka.topics import Topics, ensure_topics
from tests.builders import generated
from tests.deployment import free_port

STALLED = "tests.e2e.stalled_worker"


def test_a_service_that_is_away_is_named_with_how_to_start_it(deployment):
    nowhere, match = f"127.0.0.1:{free_port()}", Path(deployment.folder, "match.jsonl")
    match.write_text("\n".join(event.model_dump_json() for event in generated(1)[0]))
    attempts = [
        deployment.start("run", redis=f"redis://:hush-hush@{nowhere}"),
        deployment.start("run", kafka=nowhere),
        deployment.start("replay", match, kafka=nowhere),
    ]
    for process in attempts:
        assert process.wait(60) == 1
        (message,) = process.log.splitlines()
        assert nowhere in message
        assert "make services" in message
        assert "hush-hush" not in message


def test_the_doctor_passes_a_sound_set_up_and_says_what_to_mend(deployment):
    ensure_topics(deployment.settings)
    sound = deployment.run("doctor", setle_seconds=3)
    assert sound.returncode == 0, sound.log
    assert "did you mean PRESSBOX_SETTLE_SECONDS?" in sound.log

    admin = KafkaAdminClient(bootstrap_servers=deployment.settings.kafka)
    admin.create_topics({f"{deployment.name}.plain": {"num_partitions": 1}}, wait_for_metadata=True)
    admin.close()
    deployment.redis.hset(deployment.keys.meta, "format", 99)
    faulty = deployment.run("doctor", topics__articles=f"{deployment.name}.plain", model=deployment.folder)
    assert faulty.returncode == 1
    for remedy in ("Set it to compact", "is not a model folder", "Redis holds format 99"):
        assert remedy in faulty.log

    deployment.configure(topics__articles=f"{deployment.name}.plain")
    ensure_topics(deployment.settings)
    with Topics(deployment.settings) as topics:
        deployment.eventually(lambda: topics.config(f"{deployment.name}.plain")["cleanup.policy"] == "compact")


def test_a_consumer_that_delivers_nothing_fails_its_probe_and_the_watchdog_ends_it(deployment):
    port = free_port()
    worker = deployment.start("deaf", module=STALLED, worker__stall_seconds=6, worker__port=port).says("worker ready")
    deployment.send(generated(1)[0])
    with httpx.Client(trust_env=False) as client:
        deployment.eventually(lambda: "delivered none" in client.get(f"http://127.0.0.1:{port}/healthz").text)
    assert worker.wait(60) == 1
    assert "has stalled" in worker.log


def test_sigterm_ends_a_worker_whose_batch_never_does(deployment):
    worker = deployment.start("stuck", module=STALLED, worker__shutdown_seconds=1).says("worker ready")
    deployment.send(generated(1)[0])
    assert worker.says("stuck now").end(signal.SIGTERM) == 0
    assert "shutdown deadline" in worker.log
