# The whole service, with durable sessions. docs/deploying.md has the two secrets it needs.
#
# Do not raise `replicas`. A session lives on the one server that created it, so a second
# replica would answer NOT_FOUND for it. evaluators.yaml is the part that may be replicated.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: snakepit
spec:
  replicas: 1
  serviceName: snakepit
  selector:
    matchLabels: {app: snakepit}
  template:
    metadata:
      labels: {app: snakepit}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9464"}
    spec:
      automountServiceAccountToken: false
      # They would be variables whose names start with SNAKEPIT_.
      enableServiceLinks: false
      # Longer than --drain-seconds.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: snakepit
          image: snakepit
          env:
            - {name: SNAKEPIT_TOKENS, value: /secrets/tokens/tokens}
            - name: SNAKEPIT_ORGANIZERS
              valueFrom:
                secretKeyRef: {name: snakepit-tokens, key: organizers, optional: true}
            - {name: SNAKEPIT_TLS_CERT, value: /secrets/tls/tls.crt}
            - {name: SNAKEPIT_TLS_KEY, value: /secrets/tls/tls.key}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: web, containerPort: 8080}
            - {name: health, containerPort: 50052}
            - {name: metrics, containerPort: 9464}
          # Kubernetes' gRPC probes cannot use TLS, so they ask the health port.
          startupProbe:
            grpc: {port: 50052}
            periodSeconds: 2
            # Stored sessions are played again before any port opens.
            failureThreshold: 150
          readinessProbe:
            grpc: {port: 50052}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            grpc: {port: 50052}
            periodSeconds: 20
            timeoutSeconds: 10
          # The server takes its threads and its memory limit from these.
          resources:
            requests: {cpu: "2", memory: 4Gi}
            limits: {cpu: "4", memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tokens, mountPath: /secrets/tokens, readOnly: true}
            - {name: tls, mountPath: /secrets/tls, readOnly: true}
      volumes:
        - {name: tokens, secret: {secretName: snakepit-tokens}}
        - {name: tls, secret: {secretName: snakepit-tls}}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: snakepit
spec:
  selector: {app: snakepit}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc}
    - {name: web, port: 443, targetPort: web}
