errbookShard(["catalogueproblem","hikaridatasource","reflectionhelper","contentchangedat","restructuredtext"]);
