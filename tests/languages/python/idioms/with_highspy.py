import highspy
model = highspy.Highs()
model.silent()
x = model.addIntegral(0, 9)
model.addConstr(2 * x <= 7)
model.maximize(x)
print(model.val(x))
