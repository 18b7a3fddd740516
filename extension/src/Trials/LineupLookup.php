<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\Context\IContextSource;
use MediaWiki\Extension\Footpath\ForYou\Recommendation;
use MediaWiki\Extension\Footpath\ForYou\RecommendationLookup;
use MediaWiki\Extension\Footpath\Interests\ProfileLookup;
use MediaWiki\Extension\Footpath\Related\BoxLookup;
use MediaWiki\Extension\Footpath\Related\ChoiceResolver;
use MediaWiki\Extension\Footpath\Related\Choices;
use MediaWiki\Extension\Footpath\Related\Reason;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Extension\Footpath\Visibility\NamedPage;
use MediaWiki\Extension\Footpath\Visibility\PageFinder;
use MediaWiki\Page\ParserOutputAccess;
use MediaWiki\Parser\ParserOptions;
use MediaWiki\Title\Title;

/** Passes every arm through the same filters: read rights, namespaces, and the editors' choices. */
class LineupLookup {

	private const LENGTH = 6;

	public function __construct(
		private readonly Settings $settings,
		private readonly ArmStore $lists,
		private readonly PageFinder $pages,
		private readonly ParserOutputAccess $renderings,
		private readonly ChoiceResolver $resolver,
		private readonly BoxLookup $boxes,
		private readonly ProfileLookup $profiles,
		private readonly RecommendationLookup $recommendations
	) {
	}

	/**
	 * @param array[] $visit As RecommendationLookup takes it
	 * @param int[] $shown The pages that the reader is already being offered, which a personal list leaves out
	 */
	public function at( Trial $trial, Title $page, IContextSource $context, array $visit, array $shown ): Lineup {
		$published = $this->lists->on( $trial, $page->getId() );
		$choices = $published ? $this->choicesOn( $page ) : null;
		if ( !$choices || $choices->boxOff ) {
			return new Lineup();
		}
		$reader = $context->getUser();
		$chosen = $this->resolver->resolve( [ ...$choices->pins, ...$choices->vetoes ] );
		$barred = [ $page->getId(), ...array_column( $chosen, 'pageId' ) ];
		$pins = [];
		$learned = null;
		if ( $trial->kind === Kind::Related ) {
			$learned = [];
			foreach ( $this->boxes->entries( $reader, $page, $choices ) as $entry ) {
				if ( $entry->reason === Reason::Editors ) {
					$pins[] = new NamedPage( $entry->title(), $entry->description );
				} else {
					$learned[] = new NamedPage( $entry->title(), $entry->description );
				}
			}
		} elseif ( $trial->kind === Kind::Personal ) {
			$profile = $this->profiles->ifAllowed( $reader, $context->getRequest() );
			$found = $this->recommendations->at( $page->getId(), $reader, $profile, $visit, $shown, self::LENGTH );
			// The pages for newcomers, which stand in while the service is away, are not what is on trial.
			$found = array_filter( $found, static fn ( Recommendation $one ) => $one->personal );
			$learned = array_column( $found, 'page' );
			$known = [ ...array_column( $visit, 'page' ), ...array_keys( $profile->levels ?? [] ) ];
			$barred = [ ...$barred, ...$shown, ...$known ];
		}
		$offered = array_filter(
			$this->pages->toOffer( $reader, array_diff( array_merge( ...$published ), $barred ) ),
			fn ( NamedPage $target ) => $this->settings->coversNamespace( $target->title->getNamespace() )
		);
		$find = static fn ( int $id ) => $offered[$id] ?? null;
		$arms = array_map( static fn ( array $ids ) => array_filter( array_map( $find, $ids ) ), $published );
		$arms[0] = $learned ?? array_slice( $arms[0], 0, self::LENGTH );
		return new Lineup( $arms, $pins );
	}

	private function choicesOn( Title $page ): ?Choices {
		$rendering = $this->renderings->getParserOutput( $page->toPageRecord(), ParserOptions::newFromAnon() );
		return $rendering->isOK() ? Choices::in( $rendering->getValue() ) : null;
	}
}
