# Needs a custom-metrics adapter that serves each pod's sum(pressbox_lag_events).
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: pressbox-worker }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: pressbox-worker }
  minReplicas: 2
  maxReplicas: 12 # the topic's partitions: a further worker would have none
  metrics:
    - type: Pods
      pods:
        metric: { name: pressbox_lag_events }
        target: { type: AverageValue, averageValue: "1000" }
  behavior:
    scaleDown: { stabilizationWindowSeconds: 1200 } # longer than half-time
