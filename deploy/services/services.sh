#!/usr/bin/env bash
# A real single-node Kafka and a Redis on loopback, for development and tests.
#
#   services.sh start     install what is missing, start both, wait until they answer
#   services.sh stop      stop the ones that this checkout started
#   services.sh install   fetch the programs only
#
# Jars, data, logs and process ids live in .services/ at the top of the checkout.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
state=$(cd "$here/../.." && pwd)/.services
kafka_port=9092 controller_port=9093 redis_port=6379
export PATH="$PATH:$state/conda/bin"

fail() { echo "services: $*" >&2; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }
has_java() { [ "$(java -version 2>&1 | sed -nE 's/.*version "([0-9]+).*/\1/p')" -ge 17 ] 2>/dev/null; }

# provide CHECK DEBIAN_PACKAGE CONDA_PACKAGE DESCRIPTION
provide() {
  $1 && return
  echo "Installing $4"
  if has apt-get && [ "$(id -u)" = 0 ]; then
    { apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$2"; } \
      >>"$state/install.log" 2>&1 || true
  fi
  if ! $1 && has micromamba; then
    local verb=create
    [ -d "$state/conda" ] && verb=install
    micromamba "$verb" -y -p "$state/conda" -c conda-forge "$3" >>"$state/install.log" 2>&1 || true
    PATH="$state/conda/bin:$PATH"
  fi
  $1 || fail "$4 is needed and could not be installed. Install it (Debian: apt-get install $2) and run this again."
}

install_redis() { provide "has redis-server" redis-server redis-server "Redis (redis-server)"; }

install_kafka() {
  provide has_java default-jre-headless openjdk "Java 17 or later"
  cmp -s "$here/pom.xml" "$state/kafka/jars/pom.xml" && return
  provide "has mvn" maven maven "Maven (mvn)"
  echo "Fetching Kafka with Maven"
  rm -rf "$state/kafka/jars"
  mvn -B -q -f "$here/pom.xml" org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies \
    -DoutputDirectory="$state/kafka/jars" >>"$state/install.log" 2>&1 ||
    fail "Maven could not fetch Kafka: see $state/install.log"
  cp "$here/pom.xml" "$state/kafka/jars/pom.xml" # last, so that a broken fetch is tried again
}

# ask PORT BYTES COUNT: send a request and print the first COUNT bytes of the reply in hex.
ask() {
  (
    exec 3<>"/dev/tcp/127.0.0.1/$1" && printf "$2" >&3 || exit
    head -c "$3" <&3 &
    reader=$!
    { sleep 3 && kill "$reader"; } >/dev/null &
    wait "$reader"
  ) 2>/dev/null | od -An -tx1 | tr -d ' \n'
}
redis_answers() { [ "$(ask $redis_port 'PING\r\n' 5)" = 2b504f4e47 ]; }
# An ApiVersions request, whose reply repeats the correlation id 42.
kafka_answers() { [[ "$(ask $kafka_port '\0\0\0\012\0\022\0\0\0\0\0\052\0\0' 8)" == *0000002a ]]; }

# The id in a stale file may now be another program's, so the command line is checked too.
running() {
  local pid
  pid=$(cat "$state/$1/pid" 2>/dev/null) && ps -ww -o args= -p "$pid" | grep -q "$1"
}

wait_for() {
  local deadline=$((SECONDS + 180))
  until "$1_answers"; do
    if ! running "$1" || [ $SECONDS -ge $deadline ]; then
      tail -n 20 "$state/$1/log" >&2
      fail "$1 did not start. Is its port taken? Its log is $state/$1/log"
    fi
    sleep 0.3
  done
}

# launch NAME COMMAND...: in its own process group, so that Ctrl-C in the terminal leaves it running.
launch() {
  local name=$1
  shift
  set -m
  nohup "$@" >"$state/$name/log" 2>&1 </dev/null &
  echo $! >"$state/$name/pid"
  set +m
  sleep 0.2
}

start_redis() {
  redis_answers || running redis && return
  install_redis
  redis_answers && return # Debian's package may have started its own
  launch redis redis-server --bind 127.0.0.1 --port $redis_port --dir "$state/redis" \
    --save "" --appendonly yes --maxmemory-policy noeviction
}

start_kafka() {
  kafka_answers || running kafka && return
  install_kafka
  local config="$state/kafka/server.properties"
  local java=(java -Xms64m -Xmx512m -XX:+UseSerialGC -cp "$state/kafka/jars/*"
    "-Dlog4j2.configurationFile=$here/log4j2.properties")
  cat "$here/kafka.properties" - >"$config" <<END
listeners=PLAINTEXT://127.0.0.1:$kafka_port,CONTROLLER://127.0.0.1:$controller_port
controller.quorum.voters=1@127.0.0.1:$controller_port
log.dirs=$state/kafka/data
END
  "${java[@]}" kafka.tools.StorageTool format --ignore-formatted --config "$config" \
    --cluster-id cHJlc3Nib3gtbG9jYWwtMQ >"$state/kafka/log" 2>&1 ||
    fail "Kafka's storage could not be formatted: see $state/kafka/log"
  launch kafka "${java[@]}" kafka.Kafka "$config"
}

stop() {
  if running "$1"; then
    local pid deadline=$((SECONDS + 60))
    pid=$(cat "$state/$1/pid")
    kill "$pid"
    while running "$1"; do
      [ $SECONDS -lt $deadline ] || kill -9 "$pid"
      sleep 0.2
    done
    echo "Stopped $1"
  elif "$1_answers"; then
    echo "Left $1 running: this checkout did not start it"
  fi
  rm -f "$state/$1/pid"
}

mkdir -p "$state/kafka" "$state/redis"
case "${1:-}" in
  start)
    start_redis
    start_kafka
    wait_for redis
    wait_for kafka
    echo "Kafka answers on 127.0.0.1:$kafka_port and Redis on 127.0.0.1:$redis_port"
    ;;
  stop)
    stop kafka
    stop redis
    ;;
  install)
    install_redis
    install_kafka
    ;;
  *) fail "usage: services.sh start|stop|install" ;;
esac
