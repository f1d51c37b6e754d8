check:
  image: python:3.12
  timeout: 20 minutes
  script:
    - python run.py --junit report.xml --html report.html
  artifacts:
    when: always
    paths:
      - report.html
    reports:
      junit: report.xml
