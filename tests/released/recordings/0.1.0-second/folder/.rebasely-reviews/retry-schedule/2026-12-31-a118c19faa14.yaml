version: 1
reviewer: Test
date: 2026-12-31
nonce: e1f1884fb370c2601c4fe6615f310cc3b9109ebf91d0fd7322784ae30b663ef9a5154c4ec7bf8f24e1f6b8
