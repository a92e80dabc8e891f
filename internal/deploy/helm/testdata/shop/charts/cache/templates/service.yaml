apiVersion: v1
kind: Service
metadata:
  name: {{ .Chart.Name }}-{{ .Values.global.site }}
spec:
  ports: [{port: {{ .Values.service.port }}}]
