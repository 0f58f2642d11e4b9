apiVersion: apps/v1
kind: Deployment
metadata: { name: pressbox-worker }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: pressbox-worker }
  template:
    metadata:
      labels: { app.kubernetes.io/name: pressbox-worker }
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "9464" }
    spec:
      containers:
        - name: pressbox
          image: pressbox
          args: [run]
          ports:
            - { name: http, containerPort: 9464 }
          envFrom:
            - configMapRef: { name: pressbox }
            - secretRef: { name: pressbox }
          resources:
            requests: { cpu: 1, memory: 384Mi }
            limits: { memory: 1Gi }
