stand-ins: []
