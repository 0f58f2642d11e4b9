apiVersion: apps/v1
kind: Deployment
metadata: { name: pressbox-publisher }
spec:
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/name: pressbox-publisher }
  template:
    metadata:
      labels: { app.kubernetes.io/name: pressbox-publisher }
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "9464" }
    spec:
      containers:
        - name: pressbox
          image: pressbox
          args: [publish]
          ports:
            - { name: http, containerPort: 9464 }
          envFrom:
            - configMapRef: { name: pressbox }
            - secretRef: { name: pressbox }
            - secretRef: { name: pressbox-targets }
          resources:
            requests: { cpu: 50m, memory: 128Mi }
            limits: { memory: 512Mi }
