service: {port: 80}
