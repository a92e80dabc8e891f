stand-ins:
  - - {require: [{as: duration, is: at-least, value: 1s}]}
    - {require: [{as: duration, is: below, value: 65536s}]}
