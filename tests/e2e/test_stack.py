"""What the libraries do that their documentation does not say. If one of these fails, a precaution may be dropped."""

import json
import re
from importlib.metadata import version

import redis
from kafka import KafkaProducer

from stream.kafka.topics import ensure_topics, home_partition
from stream.store.connection import connect
from stream.worker.agent import faust_app
from tests.deployment import free_port


def test_faust_as_documented_loses_events_stalls_and_returns_from_send_before_delivery(deployment):
    topics = deployment.settings.topics
    ensure_topics(deployment.settings)
    producer = KafkaProducer(bootstrap_servers=deployment.settings.kafka)
    for number in range(200):
        producer.send(topics.commentary, b"%d" % number, partition=0)
    for value in (b"1", b"\xff", b"2"):
        producer.send(topics.dead_letters, value)
    producer.close()
    log = deployment.start(module="tests.e2e.naive_agent").says("\noutcome").log
    taken, decoded, confirmed_at_once = json.loads(re.search("^outcome (.*)", log, re.MULTILINE)[1])
    assert taken < 200
    assert 2 not in decoded
    assert not confirmed_at_once


def test_faust_is_kept_from_its_web_server_its_leader_topic_and_its_long_session(deployment, tmp_path):
    conf = faust_app(deployment.settings, tmp_path).conf
    assert (conf.web_enabled, conf.topic_disable_leader, conf.broker_session_timeout) == (False, True, 3)
    assert conf.stream_buffer_maxsize == 4096
    assert version("aiokafka").startswith("0.14.")


def test_the_home_partition_is_where_kafka_python_sends_a_match(deployment):
    ensure_topics(deployment.settings)
    producer = KafkaProducer(bootstrap_servers=deployment.settings.kafka)
    for match_id in ("1", "633850", "比赛", *(f"m{n}" for n in range(20))):
        sent = producer.send(deployment.settings.topics.commentary, b"{}", match_id.encode()).get(30)
        assert sent.partition == home_partition(match_id, 3)
    producer.close()


def test_the_redis_client_does_not_send_a_command_again_by_itself(deployment):
    assert redis.Redis(port=free_port()).get_retry().get_retries() > 0
    assert connect(deployment.settings).connection_pool.get_connection().retry.get_retries() == 0
