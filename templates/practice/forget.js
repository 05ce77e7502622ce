// The server has removed the cookies. This removes what was typed and not yet sent.
sessionStorage.removeItem("answer-drafts");
