apiVersion: batch/v1
kind: CronJob
metadata:
  name: sales-report
spec:
  schedule: "30 6 * * 1"
  timeZone: Europe/Lisbon
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: OnFailure
          containers:
            - name: report
              image: registry.example.com/shop/report:1.4.2
