# Optional: more servers for evaluations, comparisons and training, with any number of replicas.
#
# Those calls keep nothing once they end, and a run that loses its replica resumes on another.
# Send sessions to sessions.yaml instead: here one would live on a single replica, in memory.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: snakepit-evaluators
spec:
  replicas: 3
  selector:
    matchLabels: {app: snakepit-evaluators}
  template:
    metadata:
      labels: {app: snakepit-evaluators}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9464"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: snakepit
          image: snakepit
          env:
            - {name: SNAKEPIT_HTTP_LISTEN, value: ""}
            - {name: SNAKEPIT_DATA_DIR, value: ""}
            - {name: SNAKEPIT_TOKENS, value: /secrets/tokens/tokens}
            - {name: SNAKEPIT_TLS_CERT, value: /secrets/tls/tls.crt}
            - {name: SNAKEPIT_TLS_KEY, value: /secrets/tls/tls.key}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: health, containerPort: 50052}
            - {name: metrics, containerPort: 9464}
          readinessProbe:
            grpc: {port: 50052}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            grpc: {port: 50052}
            periodSeconds: 20
            timeoutSeconds: 10
          resources:
            requests: {cpu: "4", memory: 2Gi}
            limits: {cpu: "4", memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tokens, mountPath: /secrets/tokens, readOnly: true}
            - {name: tls, mountPath: /secrets/tls, readOnly: true}
      volumes:
        - {name: tokens, secret: {secretName: snakepit-tokens}}
        - {name: tls, secret: {secretName: snakepit-tls}}
---
apiVersion: v1
kind: Service
metadata:
  name: snakepit-evaluators
spec:
  selector: {app: snakepit-evaluators}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc}
