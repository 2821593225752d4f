Expertise: [dropped]
limitations: inherited
