<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Search;

use HtmlArmor;
use ISearchResultSet;
use SearchResult;
use SearchResultSet;

/** A search engine's results in another order, and otherwise as they were. */
class ReorderedResults extends SearchResultSet {

	/** @param SearchResult[] $results */
	public function __construct( private readonly ISearchResultSet $plain, array $results ) {
		parent::__construct( $plain->searchContainedSyntax(), $plain->hasMoreResults() );
		$this->results = $results;
	}

	public function getTotalHits(): ?int {
		return $this->plain->getTotalHits();
	}

	public function getOffset(): ?int {
		return $this->plain->getOffset();
	}

	public function hasRewrittenQuery(): bool {
		return $this->plain->hasRewrittenQuery();
	}

	public function getQueryAfterRewrite(): ?string {
		return $this->plain->getQueryAfterRewrite();
	}

	public function getQueryAfterRewriteSnippet(): HtmlArmor|string|null {
		return $this->plain->getQueryAfterRewriteSnippet();
	}

	public function hasSuggestion(): bool {
		return $this->plain->hasSuggestion();
	}

	public function getSuggestionQuery(): ?string {
		return $this->plain->getSuggestionQuery();
	}

	public function getSuggestionSnippet(): HtmlArmor|string|null {
		return $this->plain->getSuggestionSnippet();
	}

	/** @inheritDoc */
	public function getInterwikiResults( $type = self::SECONDARY_RESULTS ): ?array {
		return $this->plain->getInterwikiResults( $type );
	}

	/** @inheritDoc */
	public function hasInterwikiResults( $type = self::SECONDARY_RESULTS ): bool {
		return $this->plain->hasInterwikiResults( $type );
	}
}
