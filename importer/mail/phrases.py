"""The wording by which messages ask, thank, advise and dispute."""

import re


def any_of(*patterns: str) -> re.Pattern[str]:
    """For lower-case text."""
    return re.compile(rf"(?<!\w)(?=\w)(?:{'|'.join(patterns)})")


QUESTION_MARK = re.compile(r"(?<=[\w)\]}\"'`])\s?\?+(?![\w?=\"(])|？")
ASKING = any_of(
    r"how (?:do|can|could|would|should) (?:i|we|one)|is there (?:a|an|any|some)"
    r"|(?:does|has|can|could) (?:any|some)(?:one|body)",
    r"i(?: am|'m| was|'ve been| have been) (?:trying|looking|wondering|having|getting|unable|attempting|struggling)",
    r"i (?:would like|'d like|want|need|wonder|can't|cannot|get (?:an|the following) error)|i'd like"
    r"|my (?:question|problem)",
    r"i have (?:a|the following|some) (?:\w+ )?(?:problem|question)"
    r"|any (?:help|ideas?|suggestions?|hints?|advice|pointers?)",
    r"please help|wie kann ich|comment (?:faire|puis)|c[oó]mo puedo|come posso",
)
ADVISING = any_of(
    r"you(?: (?:can|could|should|need|may|might|want|have|are|will|must|probably|seem|mean|do)|'re|'ll|r )",
    r"try\b|see\b|use\b|look at|have a look|(?:how|what) about|why not"
    r"|(?:have|did) you (?:tried|try|look|check|read|consider)",
    r"here(?: i|')s (?:a|one|an)|perhaps|maybe|suggest\b|check\b|read\b|faq\b"
    r"|something like",
)
THANKS = any_of(
    r"thank(?!s? (?:you )?(?:\w+ ){0,3}in advance)|thanx|thx|tnx|(?:much|really|greatly) appreciated|i appreciate"
    r"|grateful to",
    r"danke|dank\b|merci|gracias|grazie|obrigad|bedankt|спасибо|谢谢",
)
WORKED = any_of(
    r"(?:that|this|it|which|solutions?|suggestions?|code|both|all|everything|now) (?:\w+ ){0,2}(?:works|worked|helped)",
    r"work(?:s|ed|ing)? (?:\w+ )?(?:perfect|great|fine|well|nicely|now|like a charm|beautifully|for me)",
    r"(?:did|does) (?:the (?:trick|job)|it\b)|(?:exactly|just|precisely|does) what i|problem (?:is )?(?:solved|fixed)",
    r"(?:solve[ds]|fixe[ds]) (?:it|my|the)|perfect\b|that(?: was|'s| is) it\b"
    r"|you(?: are|'re| were) right\W*$|funktioniert|ça marche|funcion[aó]"
    r"|funziona",
)
THAT_WORKED = re.compile(r"(?:\w+\W+)?(?:that|this|it) (?:worked|did it|did the trick)\b")
FAILED = any_of(
    r"(?:not|n't|never|neither|none)\b (?:\w+ ){0,4}(?:work|help|solve|what i)|still\b|unfortunately|no luck"
    r"|however|but\b",
    r"same (?:error|problem)|leider|\w+n't (?:\w+ ){0,2}(?:work|help|solve)",
)
WILL_TRY = any_of(r"i(?:'ll| will| shall)\b|going to|will (?:try|look|check)")
SOLVED = any_of(
    r"i(?: have|'ve)? (?:\w+ )?(?:found (?:the|a|my|it|out)|figured|solved|fixed|resolved|worked (?:it )?out)",
    r"(?:answer|reply)(?:ing)? (?:to )?my(?:self| own)|never ?mind|the (?:solution|answer|trick|fix) (?:is|was)"
    r"|turn(?:s|ed) out",
    r"for the (?:record|archives?)|(?:solved|fixed) by|problem (?:is |was )?(?:solved|fixed)"
    r"|here(?: i|')s (?:the|my|a) (?:solution|summary)",
)
DISPUTES = any_of(
    r"(?:that|this|it|which)(?: is|'s| was) (?:\w\w+ )?(?:not (?:\w+ )?(?:true|correct|right|so|the case)|wrong"
    r"|incorrect|false(?! alarm)|misleading)",
    r"(?:that|this|it) isn't (?:\w+ )?(?:true|correct|right)|i (?:\w+ ){0,3}disagree"
    r"|i (?:do not|don't) (?:agree|think (?:so\b|that's|(?:this|that|it) (?:is|will|would|works)))",
    r"beg to differ|you(?: are|'re) (?:wrong|mistaken)"
    r"|(?:that|this)(?: is|'s) (?:\w+ ){0,2}(?:bad|poor|dangerous) (?:advice|idea)|on the contrary",
    r"(?:that|this|your \w+|solution|suggestions?) (?:\w+ )?(?:will not|won't|does not|doesn't|did not|didn't"
    r"|cannot) (?:\w+ )?(?:work|help|solve)",
    r"stimmt (?:so )?nicht|das ist falsch|c'est faux|pas d'accord|no es (?:cierto|correcto)",
)
DENIES = re.compile(
    r"(?:(?:um+|er+|well|actually|sorry)\W+)?(?:(?:no|nope|wrong|nein)[,.!:]"
    r"|not (?:quite|really|so|true|exactly|necessarily)\b)"
)
WANTS_DETAILS = any_of(
    r"(?:can|could|would) you (?:please )?(?:\w+ )?(?:provide|post|send|show|give|tell|clarify|explain|share|be more)",
    r"reproducible example|what do you mean|(?:which|what) (?:version|os\b|operating|platform|error)"
    r"|need more (?:information|details)",
    r"(?:i have|i'm having|i am having|i get|i see) the same (?:problem|error|issue|question)",
)
ANOTHER = re.compile(
    r"(?:or|alternatively|try|have you (?:looked at|tried|considered))\b|.*\bhere(?: i|')s (?:another|an alt)"
    r"|.{0,80}\b(?:another|an alternative|alternate|a different|a simpler|one more) "
    r"(?:\w+ )?(?:way|approach|option|solution|possibility|method|idea)"
    r"|.{0,20}\b(?:you (?:could|can|might) also|how about)"
)
REFERS_BACK = re.compile(
    r"\W*(?:(?:well|oh|ah+|hm+|um+|actually)\W+)?(?:yes|yep|yup|yeah|no|nope|not|indeed|right|true|correct|exactly|sure"
    r"|agreed?|ok|but|and|however|because|which|that|those|such|same|it|they|so|then|even|all true|good (?:point|idea)"
    r"|nice|thank\w*|sorry|i (?:\w+ )?agree|you(?: are|'re)(?: \w+)? right|me too|(?<=\+)1"
    r"|(?:this|these)(?! (?:\w+ ){0,2}(?:should|might|may|will|works|looks|seems)))\b"
)
OFFERS = re.compile(
    r"(?:^|[.,:?)] |\n|\b(?:please|also|or|just|simply) )"
    r"(?:try|see|use|run|check|consider|(?:have|take) a look|look at)\b"
    r"|\b(?:(?:how|what) about|why not|(?:sounds|something) like|you (?:can|could|might|may|should|need|want)"
    r"|(?:have|did) you|i(?:'d| would)? (?:suggest|recommend|use)|another|alternative(?:ly)?|here(?: i|')s"
    r"|also works)\b"
)
SEEKS = any_of(
    r"errors?\b|problem|trouble|fail|crash|bugs?\b(?! ?fix)|wrong|strange|unexpected|surpris|confus|puzzl|warning",
    r"question|help\b(?! (?:page|file))|how\b|why\b|(?:any|some) ?(?:one|body)|(?:could|can|would) you|is there",
    r"advi[cs]e|appreciate|grateful|in advance|wonder|instead|expect|propos|wish",
    r"unable|tried|trying|cannot|\w+n't|(?:do|does|did|is|will|can) not\b",
)
ENGLISH = any_of(r"(?:the|is|are|for|and)\b")
