errbookShard(["catalogueproblem","hikaridatasource","reflectionhelper","restructuredtext","contentchangedat"]);
