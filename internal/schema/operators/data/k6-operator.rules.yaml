# kubelore constraints 1
2404902533: {missing: true}
