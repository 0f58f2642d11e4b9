# Kafka and Redis are your own. docs/deploy.md says which secrets to create first.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [worker.yaml, viewer.yaml, publisher.yaml, scaling.yaml]
images:
  - { name: pressbox, newName: registry.example.com/pressbox, newTag: 0.1.0 }
configMapGenerator:
  - name: pressbox
    literals:
      - PRESSBOX_KAFKA=kafka:9092
      - PRESSBOX_REDIS=redis://redis:6379
      - PRESSBOX_WORKER__HOST=0.0.0.0
      - PRESSBOX_WORKER__PORT=9464
      - PRESSBOX_PUBLISH__HOST=0.0.0.0
      - PRESSBOX_PUBLISH__PORT=9464
patches:
  - { path: pod.yaml, target: { kind: Deployment } }
