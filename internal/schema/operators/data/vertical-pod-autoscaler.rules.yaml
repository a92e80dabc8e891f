# kubelore constraints 1
135078316: {constraints: [{when: [{field: factor}], require: [{field: type, in: [Factor]}]}, {when: [{field: type, in: [Factor]}], require: [{field: factor}]}]}
3771146034: {constraints: [{when: [{field: quantity}], require: [{field: type, in: [Quantity]}]}, {when: [{field: type, in: [Quantity]}], require: [{field: quantity}]}]}
