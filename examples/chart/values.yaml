minAvailable: 1
