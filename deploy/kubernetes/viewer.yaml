apiVersion: apps/v1
kind: Deployment
metadata: { name: pressbox-viewer }
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: pressbox-viewer }
  template:
    metadata:
      labels: { app.kubernetes.io/name: pressbox-viewer }
    spec:
      containers:
        - name: pressbox
          image: pressbox
          args: [serve, --host, 0.0.0.0]
          ports:
            - { name: http, containerPort: 8000 }
          envFrom:
            - configMapRef: { name: pressbox }
            - secretRef: { name: pressbox }
            - secretRef: { name: pressbox-editors }
          resources:
            requests: { cpu: 200m, memory: 192Mi }
            limits: { memory: 512Mi }
---
apiVersion: v1
kind: Service
metadata: { name: pressbox-viewer }
spec:
  selector: { app.kubernetes.io/name: pressbox-viewer }
  ports:
    - { name: http, port: 80, targetPort: http }
