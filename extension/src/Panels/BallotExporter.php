<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Panels;

use MediaWiki\Extension\Footpath\Visibility\PageFinder;
use MediaWiki\Page\ParserOutputAccess;
use MediaWiki\User\User;

/** A member's own answers. Where the question has left the page, or they may not read it, only keys are left. */
class BallotExporter {

	public function __construct(
		private readonly BallotStore $ballots,
		private readonly PageFinder $pages,
		private readonly ParserOutputAccess $renderings
	) {
	}

	/** @return array[] One a panel */
	public function export( User $member ): array {
		$ballots = $this->ballots->ofMember( $member );
		$pages = $this->pages->toName( $member, array_keys( $ballots ) );
		$panels = [];
		foreach ( $ballots as $pageId => $ballot ) {
			$page = $pages[$pageId] ?? null;
			$items = $page ? WikitextHandler::itemsOn( $page->title, $this->renderings ) : [];
			$answers = array_map(
				static fn ( string $key, string $option ) =>
					[ 'question' => $items[$key]->text ?? $key, 'answer' => $items[$key]->options[$option] ?? $option ],
				array_keys( $ballot->answers ),
				$ballot->answers
			);
			$panels[] = [
				'page' => $pageId,
				'competence' => $ballot->competence,
				'shown' => $ballot->shown,
				'answers' => $answers,
			];
		}
		return $panels;
	}
}
