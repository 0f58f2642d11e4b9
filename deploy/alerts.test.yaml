# promtool test rules deploy/alerts.test.yaml
rule_files: [alerts.yaml]
tests:
  - name: a worker stalls and a target fails, while the publisher's unused gauge alerts nobody
    interval: 1m
    input_series:
      - { series: 'pressbox_last_progress_timestamp_seconds{instance="worker"}', values: "1+60x10 601+0x20" }
      - { series: 'pressbox_last_progress_timestamp_seconds{instance="publisher"}', values: "0+0x30" }
      - { series: 'pressbox_deliveries_total{target="webhook",state="retrying"}', values: "0+1x30" }
      - { series: 'pressbox_deliveries_total{target="wordpress",state="retrying"}', values: "0 1 2 2+0x28" }
    promql_expr_test:
      - { expr: 'ALERTS{alertstate="firing"}', eval_time: 9m, exp_samples: [] }
      - expr: count by (alertname, instance, target) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - { labels: '{alertname="PressboxWorkerStalled",instance="worker"}', value: 1 }
          - { labels: '{alertname="PressboxDeliveriesStuck",target="webhook"}', value: 1 }
