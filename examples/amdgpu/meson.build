# In teaching order.
lessons += [
  'amdgpu/one-edge.ll',
  'amdgpu/diamond.ll',
  'amdgpu/padding.ll',
  'amdgpu/loop.ll',
  'amdgpu/phi-chain.ll',
  'amdgpu/no-webs.ll',
  'amdgpu/blocked-web.ll',
  'amdgpu/unprofitable.ll',
  'amdgpu/no-profitability.ll',
  'amdgpu/two-processors.ll',
  'amdgpu/argument.ll',
  'amdgpu/phi-cycle.ll',
  'amdgpu/no-gain.ll',
  'amdgpu/odd-width.ll',
  'amdgpu/dot4.ll',
]
