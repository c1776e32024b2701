about: The age check holds at its boundary.
tests: [adult]
mutants:
  - id: boundary
    file: fixtures/c/adult.c
    find: 'age >= 18'
    replace: 'age > 18'
    why: Eighteen is an adult.
  - id: control
    control: true
    file: fixtures/c/adult.c
    find: '/* Legal age. */'
    replace: '/* The legal age. */'
    why: A reworded comment must survive.
