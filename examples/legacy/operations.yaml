apiVersion: batch/v1beta1
kind: CronJob
metadata:
  name: stocktake
spec:
  schedule: "30 2 * * *" # after the backup
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: count
              image: example.com/stocktake:1.4
---
apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata:
  name: everything
spec:
  minAvailable: 1
  selector: {} # No rewrite is safe: this means no pod here, and every pod in policy/v1.
