# Route tests for the example map. The questions are model-written and model-labelled,
# by the model that wrote the documents: they guard against regressions, and are no benchmark.

# Everyday questions
- id: holiday-part-time
  question: I only work four days a week. How much vacation does that give me?
  gold: [people/leave/annual-leave]
- id: funeral
  question: My grandmother died and the funeral is on Thursday. Can I go?
  gold: [people/leave/bereavement]
- id: career-break
  question: Could I take a few months out to sail round Scotland and still have a job after?
  gold: [people/leave/sabbatical]
- id: evening-class
  question: Would work cover an evening course in statistics?
  gold: [people/benefits/learning-budget]
- id: day-one
  question: I start on Monday. What should I bring with me?
  gold: [people/first-week]
- id: notice
  question: I've had an offer elsewhere. How much notice do I have to give?
  gold: [people/resigning]
- id: cancel-trip
  question: The customer postponed, so how do I cancel the trip I booked?
  gold: [travel/booking]
- id: business-class
  question: Am I allowed business class on a twelve-hour flight?
  gold: [travel/flights-and-trains]
- id: passport-stolen
  question: Somebody took my bag with my passport in it and I fly home tomorrow
  gold: [travel/emergency]
- id: reimbursed
  question: I bought bolts with my own money. How long until I get it back?
  gold: [money/expenses/claiming]
- id: card-declined
  question: Why does my work credit card keep getting declined?
  gold: [money/expenses/company-card]
- id: supplier-chasing
  question: The machine shop rang to say we still haven't paid their bill
  gold: [money/buying/invoices]
- id: mortgage
  question: My mortgage lender wants something that shows my income
  gold: [money/pay/payday]
- id: raise
  question: When do raises get decided?
  gold: [money/pay/salary-review]
- id: dog
  question: Is it OK if my dog comes in with me?
  gold: [workplace/offices]
- id: lathe
  question: Can I make a part for my bike on the lathe after work?
  gold: [workplace/workshop-access]
- id: too-windy
  question: It's gusting 28 knots tomorrow. Do we still go out?
  gold: [workplace/fieldwork/weather-limits]
- id: clicked-link
  question: I think I just clicked on a dodgy link in an email
  gold: [it/suspicious-email]
- id: student-data
  question: A PhD student would like last year's readings from one of the ports. Can I send them?
  gold: [it/customer-data]

# Look-alikes that differ by one condition
- id: leftover-holiday
  question: I've got seven days of holiday left in December. Do I lose them?
  gold: [people/leave/carry-over]
  not: [people/leave/annual-leave]
- id: flu
  question: Got the flu and can't come in today. Who do I tell?
  gold: [people/leave/short-sickness]
  not: [people/leave/long-sickness]
- id: surgery
  question: I'll be out for two months after knee surgery. Do I still get paid?
  gold: [people/leave/long-sickness]
  not: [people/leave/short-sickness]
- id: own-car
  question: I drove to the site in my own car. What do I get per mile?
  gold: [travel/own-car]
  not: [travel/hire-car]
- id: rental-waiver
  question: The rental place is pushing extra insurance on me. Should I take it?
  gold: [travel/hire-car]
  not: [travel/own-car]
- id: client-wine
  question: Can I put wine on the bill when I take a client out?
  gold: [money/expenses/customer-meals]
  not: [money/expenses/team-meals]
- id: leaving-do
  question: Is there any money for a colleague's leaving party?
  gold: [money/expenses/team-meals]
  not: [money/expenses/customer-meals]
- id: standby
  question: What do I get for a week of carrying the pager?
  gold: [money/pay/on-call]
  not: [money/pay/overtime]
- id: laptop-train
  question: I got off the train and my laptop didn't
  gold: [it/laptops/lost-or-stolen]
  not: [it/laptops/replacement]
- id: laptop-tea
  question: Spilled tea all over my laptop, help
  gold: [it/laptops/broken]
  not: [it/laptops/lost-or-stolen]
- id: puffy-battery
  question: One of the packs on the shelf looks swollen. What do I do with it?
  gold: [workplace/damaged-batteries]
  not: [travel/instruments-and-customs]

# Codes, and the rules in fingerpost.yaml
- id: form-ex-7
  question: EX-7
  gold: [money/expenses/lost-receipt]
- id: form-fp-3
  question: Who do I send the FP-3 to?
  gold: [workplace/fieldwork/boat-work]
- id: nomad
  question: Could I be a digital nomad for a month?
  gold: [people/working-abroad]
- id: near-miss
  question: We had a near miss with the hoist this morning
  gold: [workplace/accidents]

# Revisions. With no as_of, the gold stands for whichever revision is in force.
- id: wfh
  question: How many days a week can I work from home?
  gold: [people/remote-work]
- id: wfh-2025
  question: How many days could we work from home?
  gold: [people/remote-work-2024-03-01]
  as_of: 2025-06-30
- id: wfh-date-in-words
  question: Which days did we have to be in the office in March 2025?
  gold: [people/remote-work-2024-03-01]
  as_of: 2025-03-15
- id: wfh-last-day
  question: Am I allowed to work from home on a Wednesday?
  gold: [people/remote-work-2024-03-01]
  as_of: 2026-03-31
- id: wfh-first-day
  question: Am I allowed to work from home on a Wednesday?
  gold: [people/remote-work-2026-04-01]
  as_of: 2026-04-01
- id: wfh-2028
  question: How often do I have to come in to the office?
  gold: [people/remote-work]
  as_of: 2028-02-01

# Decision tables, in everyday words
- id: manager-jakarta
  question: I'm a team manager going to Jakarta for eight nights. What can I spend on a hotel?
  gold: [travel/allowances/g3-b3-s2]
  not: [travel/allowances/g1-g2-b3-s2]
- id: intern-london
  question: What's the per diem for an intern doing two nights in London?
  gold: [travel/allowances/g1-g2-b1-s1]
  not: [travel/allowances/g3-b1-s1]
- id: director-tokyo
  question: Hotel budget for a director, Tokyo, 3 nights
  gold: [travel/allowances/g3-b1-s1]
  not: [travel/allowances/g3-b1-s2]
- id: anyone-hamburg
  question: How much do I get for food on five nights in Hamburg?
  gold: [travel/allowances/b2-s2]
- id: engineer-oslo
  question: I'm an engineer and they're sending me to Oslo for 30 nights. Do I get an apartment?
  gold: [travel/allowances/g2-g3-b1-s3]
- id: baby-halifax
  question: I'm in the Halifax office and we're expecting a baby in June. How long can I take off?
  gold: [people/benefits/parental-leave-ca]
  not: [people/benefits/parental-leave-uk]
- id: paternity-britain
  question: What paternity pay do dads get in Britain?
  gold: [people/benefits/parental-leave-uk]
- id: monitor-porto
  question: I'm based in Porto. Will the company pay for a monitor at home?
  gold: [people/benefits/home-office-pt]
  not: [people/benefits/parental-leave-pt]
- id: chair-canada-2025
  question: How much could someone in Canada claim for a chair at home?
  gold: [people/benefits/home-office-ca-2024-03-01]
  as_of: 2025-01-15

# Questions that need two documents
- id: permit-and-batteries
  question: I'm installing a gauge overseas. Do I need a work permit, and can the batteries come on the plane?
  gold: [travel/visas, travel/instruments-and-customs]
  needs: all
- id: dinner-no-receipt
  question: I took a customer to dinner and now I can't find the receipt
  gold: [money/expenses/customer-meals, money/expenses/lost-receipt]
  needs: all
- id: new-vendor-order
  question: We want an £8,000 test rig from a vendor we haven't used before. How many quotes, and how do I set them up?
  gold: [money/buying/purchase-orders, money/buying/new-supplier]
  needs: all
- id: night-tide
  question: Low water is at 3am on Saturday. Can I go down to the pier alone, and is it overtime?
  gold: [workplace/fieldwork/shore-work, money/pay/overtime]
  needs: all

# Either of two documents will do
- id: cannot-sign-in
  question: I can't sign in to my account
  gold: [it/accounts/forgotten-password, it/accounts/lost-security-key]
- id: cheap-tool
  question: Do I need anyone's approval to buy a £90 multimeter?
  gold: [money/buying/small-purchases]
  also: {money/buying/small-purchases: [money/buying/purchase-orders]}

# The map has no answer
- id: share-options
  question: When do my stock options vest?
  gold: []
- id: gym
  question: Is there a discount at the local gym?
  gold: []
- id: jury
  question: I've been summoned for jury service
  gold: []
- id: logo
  question: Where can I get the logo as a vector?
  gold: []
- id: patent
  question: Who files the patent if I invent something?
  gold: []
