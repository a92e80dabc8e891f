# kubelore constraints 1
574091286: {constraints: [{require: [{as: items, is: at-most, value: "1"}, {field: '[1]', in: [Failed, Error]}]}]}
581968091: {constraints: [{require: [{field: uses}, {field: task}]}, {when: [{field: task}], require: [{field: uses, not: true}]}]}
1242170408: {constraints: [{when: [{field: imageSelectionStrategy, in: [Digest]}], require: [{field: constraint}, {field: semverConstraint}]}]}
1861717824: {constraints: [{require: [{field: uses}]}, {require: [{field: task, not: true}]}]}
2205266425: {constraints: [{require: [{field: stage}, {field: stageSelector}]}, {when: [{field: stageSelector}], require: [{field: stage, not: true}]}]}
2919519629: {constraints: [{when: [{as: items, is: at-least, value: "1"}], require: [{field: '[0]', in: [Failed, Error]}]}]}
3009093742: {constraints: [{when: [{field: promotionMechanisms}], require: [{field: promotionTemplate, not: true}]}]}
3053093721: {constraints: [{when: [{field: task}], require: [{field: continueOnError, not: true}]}]}
3179080035: {constraints: [{when: [{field: semverConstraint}], require: [{field: constraint, not: true}]}]}
3187380069: {constraints: [{require: [{as: items, is: at-most, value: "1"}, {field: '[1]', in: [Failed, Errored]}]}]}
3251985833: {constraints: [{require: [{field: freight}, {field: origin}]}, {when: [{field: origin}], require: [{field: freight, not: true}]}]}
3647853586: {constraints: [{when: [{as: items, is: at-least, value: "1"}], require: [{field: '[0]', in: [Failed, Errored]}]}]}
4259762911: {constraints: [{when: [{field: task}], require: [{field: retry, not: true}]}]}
