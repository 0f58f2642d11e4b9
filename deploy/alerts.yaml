# Prometheus rules. They expect the scrape jobs' names to begin with "pressbox".
groups:
  - name: pressbox
    rules:
      - alert: PressboxProcessDown
        expr: up{job=~"pressbox.*"} == 0
        for: 2m
        labels: { severity: page }
        annotations: { summary: "{{ $labels.instance }} does not answer. Read its log, and run `pressbox doctor`." }
      - alert: PressboxNoWorker
        expr: absent(pressbox_last_progress_timestamp_seconds > 0)
        for: 2m
        labels: { severity: page }
        annotations: { summary: No worker is running. }
      - alert: PressboxWorkerStalled
        expr: time() - (pressbox_last_progress_timestamp_seconds > 0) > 120
        labels: { severity: page }
        annotations: { summary: "{{ $labels.instance }} has stored nothing for two minutes." }
      - alert: PressboxLagging
        expr: sum(pressbox_lag_events) > 5000
        for: 3m
        labels: { severity: page }
        annotations: { summary: Drafts are falling behind the commentary. Add workers. }
      - alert: PressboxServiceErrors
        expr: increase(pressbox_service_errors_total[2m]) > 0
        for: 5m
        labels: { severity: page }
        annotations: { summary: "{{ $labels.instance }} keeps losing Kafka or Redis." }
      - alert: PressboxDeliveriesStuck
        expr: sum by (target) (increase(pressbox_deliveries_total{state="retrying"}[3m])) > 0
        for: 10m
        labels: { severity: page }
        annotations: { summary: "The {{ $labels.target }} target keeps failing. The desk shows why." }
      - alert: PressboxDeliveryRefused
        expr: sum by (target) (increase(pressbox_deliveries_total{state="failed"}[15m])) > 0
        labels: { severity: ticket }
        annotations: { summary: "The {{ $labels.target }} target refused an article, which will not be sent again." }
      - alert: PressboxDeadLetters
        expr: sum(increase(pressbox_dead_letters_total[15m])) > 0
        labels: { severity: ticket }
        annotations: { summary: Events were refused. `pressbox dead-letters` lists them. }
      - alert: PressboxCoreFailure
        expr: sum(increase(pressbox_core_failures_total[15m])) > 0
        labels: { severity: ticket }
        annotations: { summary: A match could not be written and is held. The worker's log has the traceback. }
      - alert: PressboxManyHolds
        expr: sum(increase(pressbox_holds_total{code!="review"}[30m])) > 10
        labels: { severity: ticket }
        annotations: { summary: Many matches are held. A feed may have stopped or changed its wording. }
