# In teaching order.
lessons += []
